@echo off
title Handplay rehearsal
echo Start Handplay first. Closing this window sends the simulated pupils away.
call "%~dp0..\program\handplay.cmd" simulate --rehearse %*
if not %errorlevel% == 0 pause

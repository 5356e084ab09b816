@echo off
title Handplay rescue
call "%~dp0..\program\handplay.cmd" rescue %*
pause

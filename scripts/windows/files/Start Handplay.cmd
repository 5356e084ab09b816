@echo off
title Handplay
if not exist "%~dp0program\handplay.cmd" goto not_unzipped
echo Handplay is starting. The teacher page will open in your browser.
echo The first start can take a minute, and longer from a memory stick.
echo.
echo If Windows asks whether Python may use the network, choose Allow.
echo That is how pupils' devices reach this computer.
echo.
call "%~dp0program\handplay.cmd" start %*
if %errorlevel% == 0 exit /b 0
echo.
echo Handplay could not start, for the reason above. "Read me", in its folder, says what to do.
goto wait

:not_unzipped
echo Handplay has to be unzipped first. Right-click the zip file and choose Extract All.
echo Then double-click Start Handplay in the new folder.

:wait
pause
exit /b 1

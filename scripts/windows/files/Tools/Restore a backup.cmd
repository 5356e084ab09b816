@echo off
title Handplay restore
if "%~1" == "" goto no_backup
call "%~dp0..\program\handplay.cmd" restore %*
goto wait

:no_backup
echo Quit Handplay. Then drag a backup's zip file onto "Restore a backup".

:wait
pause

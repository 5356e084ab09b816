@echo off
rem Handplay's command line. Try: handplay --help
setlocal
if exist "%~d0\Handplay data" set "HANDPLAY_DATA_DIR=%~d0\Handplay data"
"%~dp0python.exe" -X utf8 -m handplay %*
exit /b %errorlevel%

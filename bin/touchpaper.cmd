@echo off
rem Runs the touchpaper command. In a checkout, it first builds it if it is missing.
setlocal
set "ROOT=%~dp0.."
set "BUILT=%ROOT%\cli\target"
if not exist "%ROOT%\pom.xml" set "BUILT=%ROOT%"

if not exist "%BUILT%\lib\touchpaper-engine.jar" (
  echo touchpaper: building with Maven 1>&2
  call mvn -B -q -f "%ROOT%\pom.xml" -Dquick -Dmaven.test.skip -pl cli -am package 1>&2
  if errorlevel 1 exit /b 2
)

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "%BUILT%\touchpaper-cli.jar;%BUILT%\lib\*" dev.touchpaper.cli.Main %*
exit /b %ERRORLEVEL%

; The Windows installer, for Inno Setup 6. build_app.py runs it and gives it Version. It has never been tried.

[Setup]
AppId=tdapp
AppName=tdapp
AppVersion={#Version}
DefaultDirName={autopf}\tdapp
DisableProgramGroupPage=yes
; A borrowed laptop seldom comes with its administrator's password.
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SourceDir=..\..
OutputDir=dist
SetupIconFile=build\tdapp.ico
UninstallDisplayIcon={app}\tdapp.exe
WizardStyle=modern

[InstallDelete]
; An older version's libraries and migrations must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\tdapp\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\tdapp"; Filename: "{app}\tdapp.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.tdapp"; ValueType: string; ValueData: "tdapp.Event"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\tdapp.Event"; ValueType: string; ValueData: "tdapp event"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\tdapp.Event\DefaultIcon"; ValueType: string; ValueData: "{app}\tdapp.exe,0"
Root: HKA; Subkey: "Software\Classes\tdapp.Event\shell\open\command"; ValueType: string; ValueData: """{app}\tdapp.exe"" ""%1"""

[Run]
Filename: "{app}\tdapp.exe"; Description: "Start tdapp"; Flags: nowait postinstall skipifsilent

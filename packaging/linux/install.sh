#!/bin/sh
# Put tdapp in this user's menu, and let it open .tdapp files. The app stays in this folder.
# With --remove, take that back. Events are never touched.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/tdapp.desktop
kind=$data/mime/packages/tdapp.xml
icon=$data/icons/hicolor/scalable/apps/tdapp.svg

case ${1:-} in
"")
    for file in "$entry" "$kind" "$icon"; do
        mkdir -p "$(dirname "$file")"
    done
    cp "$here/desktop/tdapp.xml" "$kind"
    cp "$here/desktop/tdapp.svg" "$icon"
    # A desktop entry is unescaped twice: once as a value, and once as a command.
    program=$(printf '%s' "$here/tdapp" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    {
        grep -v '^Exec=' "$here/desktop/tdapp.desktop"
        printf 'Exec="%s" %%f\n' "$program"
    } >"$entry"
    said="tdapp is in your menu, and opens .tdapp files. If you move this folder, run install.sh again."
    ;;
--remove)
    rm -f "$entry" "$kind" "$icon"
    said="tdapp is out of your menu. You can delete this folder."
    ;;
*)
    echo "Usage: install.sh [--remove]" >&2
    exit 2
    ;;
esac

if [ -d "$data/mime/packages" ] && command -v update-mime-database >/dev/null; then
    update-mime-database "$data/mime"
fi
if [ -d "$data/applications" ] && command -v update-desktop-database >/dev/null; then
    update-desktop-database "$data/applications"
fi
echo "$said"

#!/bin/sh
# Puts Alibi Studio, from the folder that holds this script, in this user's menu, and lets it open .pddl files.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages"

# A desktop entry unescapes a command twice: as a string, and as a quoted argument.
command=$(printf %s "$here/alibi-studio" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
cat >"$data/applications/alibi-studio.desktop" <<ENTRY
[Desktop Entry]
Type=Application
Name=Alibi Studio
Exec="$command" %f
Icon=$here/icon.png
Categories=Development;IDE;
MimeType=text/x-pddl;
ENTRY
cat >"$data/mime/packages/alibi-studio.xml" <<TYPES
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-pddl">
    <comment>PDDL domain or problem</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.pddl"/>
  </mime-type>
</mime-info>
TYPES

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime" 2>/dev/null; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Alibi Studio is in the menu, and opens .pddl files."

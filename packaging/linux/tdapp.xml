<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tdapp">
    <comment>tdapp event</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="tdapp"/>
    <glob pattern="*.tdapp"/>
  </mime-type>
</mime-info>

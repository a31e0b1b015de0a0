<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/orthoscope/Orthoscope/revision">
    <file>change.ui</file>
    <file>changes-panel.ui</file>
    <file>plot-dialog.ui</file>
  </gresource>
  <gresource prefix="/io/github/orthoscope/Orthoscope/icons/scalable/actions">
    <file>ortho-changes-symbolic.svg</file>
  </gresource>
</gresources>

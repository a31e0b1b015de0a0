<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/orthoscope/Orthoscope">
    <file preprocess="xml-stripblanks">about.ui</file>
    <file preprocess="xml-stripblanks">failure.ui</file>
    <file preprocess="xml-stripblanks">menu.ui</file>
    <file preprocess="xml-stripblanks">notice.ui</file>
    <file preprocess="xml-stripblanks">page.ui</file>
    <file preprocess="xml-stripblanks">preferences.ui</file>
    <file preprocess="xml-stripblanks">progress.ui</file>
    <file preprocess="xml-stripblanks">remark.ui</file>
    <file preprocess="xml-stripblanks">remarks.ui</file>
    <file preprocess="xml-stripblanks">sheet.ui</file>
    <file preprocess="xml-stripblanks">sidebar.ui</file>
    <file preprocess="xml-stripblanks">status-bar.ui</file>
    <file preprocess="xml-stripblanks">welcome.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file>style.css</file>
    <file>examples/garden-house.dxf</file>
  </gresource>
  <gresource prefix="/io/github/orthoscope/Orthoscope/icons/scalable">
    <file alias="actions/ortho-lineweights-symbolic.svg">icons/ortho-lineweights-symbolic.svg</file>
    <file alias="actions/ortho-remarks-symbolic.svg">icons/ortho-remarks-symbolic.svg</file>
    <file alias="apps/io.github.orthoscope.Orthoscope.svg">icons/io.github.orthoscope.Orthoscope.svg</file>
  </gresource>
</gresources>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/orthoscope/Orthoscope/inspect">
    <file>check.ui</file>
    <file>count.ui</file>
    <file>find.ui</file>
    <file>layers.ui</file>
    <file>list.css</file>
    <file>list.ui</file>
    <file>measurements.ui</file>
    <file>notes.ui</file>
    <file>properties.ui</file>
    <file>question.ui</file>
    <file>row.ui</file>
    <file>tools.ui</file>
    <file>units.ui</file>
  </gresource>
  <gresource prefix="/io/github/orthoscope/Orthoscope/icons/scalable/actions">
    <file alias="ortho-area-symbolic.svg">icons/ortho-area-symbolic.svg</file>
    <file alias="ortho-check-symbolic.svg">icons/ortho-check-symbolic.svg</file>
    <file alias="ortho-count-symbolic.svg">icons/ortho-count-symbolic.svg</file>
    <file alias="ortho-isolate-symbolic.svg">icons/ortho-isolate-symbolic.svg</file>
    <file alias="ortho-layers-symbolic.svg">icons/ortho-layers-symbolic.svg</file>
    <file alias="ortho-measure-symbolic.svg">icons/ortho-measure-symbolic.svg</file>
    <file alias="ortho-note-symbolic.svg">icons/ortho-note-symbolic.svg</file>
    <file alias="ortho-properties-symbolic.svg">icons/ortho-properties-symbolic.svg</file>
  </gresource>
</gresources>

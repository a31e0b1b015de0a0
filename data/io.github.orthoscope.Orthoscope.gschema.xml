<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="orthoscope">
  <!-- The values are those of AdwColorScheme. -->
  <enum id="io.github.orthoscope.Orthoscope.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="io.github.orthoscope.Orthoscope" path="/io/github/orthoscope/Orthoscope/">
    <key name="style" enum="io.github.orthoscope.Orthoscope.Style">
      <default>"system"</default>
      <summary>Whether windows are light or dark</summary>
    </key>
    <key name="background" type="s">
      <choices>
        <choice value="dark"/>
        <choice value="light"/>
        <choice value="style"/>
      </choices>
      <default>"dark"</default>
      <summary>The background of drawings</summary>
    </key>
    <key name="show-grid" type="b">
      <default>true</default>
      <summary>Whether the grid shows</summary>
    </key>
    <key name="scroll-mode" type="s">
      <choices>
        <choice value="auto"/>
        <choice value="zoom"/>
        <choice value="pan"/>
      </choices>
      <default>"auto"</default>
      <summary>What scrolling does</summary>
      <description>With "auto", a wheel zooms and a touchpad pans.</description>
    </key>
    <key name="zoom-factor" type="d">
      <range min="1.01" max="4"/>
      <default>1.1</default>
      <summary>How far one notch of the wheel zooms</summary>
    </key>
    <key name="invert-zoom" type="b">
      <default>false</default>
      <summary>Whether turning the wheel up zooms out</summary>
    </key>
    <key name="units" type="s">
      <choices>
        <choice value="as-drawn"/>
        <choice value="metric"/>
        <choice value="inches"/>
        <choice value="feet-and-inches"/>
      </choices>
      <default>"as-drawn"</default>
      <summary>How lengths are written</summary>
    </key>
    <key name="font-folder" type="ay">
      <default>b""</default>
      <summary>A folder of SHX fonts</summary>
    </key>
    <key name="window-state" type="(iib)">
      <default>(1200, 800, false)</default>
      <summary>The width and height of a new window, and whether it is maximised</summary>
    </key>
    <key name="recent-drawings" type="a{sa{sv}}">
      <default>{}</default>
      <summary>Drawings by URI, the latest first, and how each was left</summary>
      <description>
        Every entry is optional: "sheet" (s) is the name of the sheet; "camera" (dddd) the centre's
        x and y, the half-extent and the angle in radians; "lineweights" (b) whether they show;
        "encoding" (s) the chosen text encoding; "folders" (aay) those chosen for missing files.
      </description>
    </key>
  </schema>
</schemalist>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/orthoscope/Orthoscope/fonts">
    <file>extras.txt</file>
    <file>gothiceng.jhf</file>
    <file>greeks.jhf</file>
    <file>rowmand.jhf</file>
    <file>rowmans.jhf</file>
    <file>rowmant.jhf</file>
    <file>scripts.jhf</file>
    <file>timesi.jhf</file>
    <file>timesr.jhf</file>
  </gresource>
</gresources>

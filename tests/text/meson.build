unit_tests += {
  'text/dimensions': [scene_dep],
  'text/fonts': [text_dep],
  'text/lettering': [scene_dep],
  'text/mtext': [text_dep],
}

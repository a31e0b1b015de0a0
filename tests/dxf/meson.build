unit_tests += {
  'dxf/damage': [support_dep],
  'dxf/entities': [support_dep],
  'dxf/numbers': [support_dep],
  'dxf/variety': [support_dep],
}

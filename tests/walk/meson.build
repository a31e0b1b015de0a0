unit_tests += {'walk/walk': [support_dep]}

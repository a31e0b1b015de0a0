unit_tests += {'cli/commands': [support_dep]}

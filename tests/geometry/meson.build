unit_tests += {'geometry/curve': [geometry_dep], 'geometry/index': [geometry_dep]}

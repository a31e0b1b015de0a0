app_sources = files()
subdir('canvas')
subdir('inspect')
subdir('revision')

# Each folder adds its sources, the folder itself as an include path, and any compiled resources.
app_sources = files()
app_inc = [include_directories('.', 'canvas', 'inspect', 'revision')]
subdir('canvas')
subdir('inspect')
subdir('revision')

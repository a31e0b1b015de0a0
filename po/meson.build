i18n.gettext('orthoscope', preset: 'glib', args: ['--add-comments=Translators', '--add-location=file'])

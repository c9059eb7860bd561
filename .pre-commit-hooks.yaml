# Any file can change what a plugin loads, and so can deleting one.
- id: openclaw-validate
  name: Validate the OpenClaw plugin
  description: Checks that OpenClaw will load and start the plugin.
  language: golang
  entry: openclaw plugins validate
  pass_filenames: false
  always_run: true

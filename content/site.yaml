title: Example known issues
description: >-
  Lanternfish is a fictional message-queue server, and its bugs and releases are made up.
  The five OpenShift articles summarise real, public bug reports.

# Paths are relative to the site folder. A file's format is recognised from its content.
sources:
  - path: content/sources/bugzilla
    # Replaces the product that the records name, so that all trackers feed one product.
    product: Lanternfish
    # The tracker, for exports that do not name it: page text, threads and REST replies.
    url: https://bugzilla.example.com

  - path: content/sources/jira
    product: Lanternfish
    # For the CSV file. The JSON and XML exports carry their own addresses.
    url: https://issues.example.com

  - path: content/sources/github
    product: Lanternfish

  # Release notes give the releases, their dates and advisories, and the bugs that each one fixes.
  - path: content/sources/release-notes
    product: Lanternfish

# Left out here, since the example has no clone: `npm run example-history` made content/bugs/git.json.
# repositories:
#   - { path: ../server, url: 'https://github.example.com/lanternfish/server' }

# Other names that a product goes by, in trackers and in prose.
products:
  - name: OpenShift Container Platform
    aliases: [OpenShift, OCP]

export const SETTINGS = `# yaml-language-server: $schema=./site.schema.json
# Every setting is optional. An editor with YAML support completes and checks them.

title: Known issues
# description: One sentence for the home page.

# Where the site will be published. Feeds, the sitemap and release notes link to it.
# site: https://example.com/known-issues/

# logo: logo.svg
# accent: '#0f766e'
# css: [custom.css]
# links:
#   - { label: Support, url: 'https://example.com/support' }

# Publish only these types of issue.
# types: [Bug]

# Publish only the bugs that have an answer, and none of their threads.
# publish:
#   require: [workaround, releaseNote]
#   excludeLabels: [noise]
#   discussion: false

# By default, everything in content/sources is imported.
# sources:
#   - path: content/sources/release-notes
#     product: My product

# A clone, whose tags show which releases have each fix.
# repositories:
#   - path: ../my-project

# What \`bugbook sync\` fetches.
# trackers:
#   - type: github
#     url: https://api.github.com
#     query: owner/repo
#     tokenEnv: GITHUB_TOKEN

# Secrets, email addresses, private addresses and internal hosts are always masked.
# masking:
#   domains: [internal.example.com]
#   keep: [support@example.com]
`;

export const GUIDE = `---
title: Using this site
description: How to find a bug and tell whether it concerns you.
---

Paste an error message or a stretch of your log into [search](/search/). It stays in your browser.

On a bug's page, type your version to see whether it is affected, has the fix, or is not known.
`;

/** Exports may hold private data; the rest is made again by each build. */
export const IGNORED = ['content/sources/', 'dist/', '.bugbook/', 'node_modules/'];

export const WORKFLOW = `# Syncs every night and publishes to GitHub Pages.
# It needs bugbook among this repository's npm dependencies, and Pages set to deploy from Actions.
name: Publish known issues

on:
  schedule:
    - cron: '17 3 * * *'
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write
  issues: read
  pages: write
  id-token: write

concurrency: publish

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: \${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The newest commit, since an earlier run may have taken a page back.
          ref: \${{ github.ref }}
          # The whole history, whose tags show which releases have each fix.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: actions/configure-pages@v6
        id: pages
      - run: npm ci
      - run: npx --no bugbook sync
        env:
          # Add the variable that each tracker's tokenEnv names.
          GITHUB_TOKEN: \${{ github.token }}
      - run: npx --no bugbook build --site "$SITE"
        env:
          SITE: \${{ steps.pages.outputs.base_url }}
      - run: npx --no bugbook check
        id: check
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
          include-hidden-files: true
      - uses: actions/deploy-pages@v5
        id: deploy
      # Last, so that a refused push cannot keep a withdrawn bug online.
      - name: Commit the pages, which remember what was synced and withheld
        if: \${{ !cancelled() && steps.check.outcome == 'success' }}
        run: |
          git add content/bugs
          git diff --cached --quiet && exit
          git -c user.name=bugbook -c user.email=bugbook@users.noreply.github.com commit -m 'Update bug pages'
          git push
`;

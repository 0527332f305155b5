appId: studio.alibi.app
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: dist
  buildResources: resources/packaging
publish: null
npmRebuild: false

# The build bundles every dependency.
files:
  - out/{main,preload,renderer}/**
  - resources/{examples,templates}/**
  - resources/packaging/icon.png
  - "!node_modules"
# The notices lie outside the archive, where a user can open them. Electron brings its own and Chromium's.
extraResources:
  - from: out/main/THIRD-PARTY-NOTICES.md
    to: third-party-notices/main-process.md
  - from: out/renderer/THIRD-PARTY-NOTICES.md
    to: third-party-notices/window.md
  - from: node_modules/monaco-editor/ThirdPartyNotices.txt
    to: third-party-notices/inside-monaco-editor.txt
electronLanguages: [en, en-US]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: pddl
    name: PDDL
    description: PDDL domain or problem
    mimeType: text/x-pddl
    role: Editor

linux:
  target: AppImage
  category: Development;IDE
  syncDesktopName: true
  extraFiles:
    - from: resources/packaging
      filter: [add-to-desktop.sh, icon.png]
# By default, the AppImage's desktop entry would turn Chromium's sandbox off.
appImage:
  executableArgs: []
mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  target: nsis
nsis:
  oneClick: false
  # Windows associates files only with what is installed for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true

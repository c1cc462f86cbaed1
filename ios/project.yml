# XcodeGen makes PokAR.xcodeproj from this. ios/build runs it.
name: PokAR
options:
  deploymentTarget:
    iOS: "15.0"
targets:
  PokAR:
    type: application
    platform: iOS
    sources: [Assets.xcassets]
    scheme: {}
    settings:
      ARCHS: arm64
      ASSETCATALOG_COMPILER_APPICON_NAME: AppIcon
      CODE_SIGN_STYLE: Automatic
      DEVELOPMENT_TEAM: ${POKAR_TEAM}
      INFOPLIST_FILE: Info.plist
      MARKETING_VERSION: ${POKAR_VERSION}
      PRODUCT_BUNDLE_IDENTIFIER: ${POKAR_BUNDLE_ID}
      TARGETED_DEVICE_FAMILY: "1,2"
      # Cargo makes the whole executable, so Xcode must have nothing to compile or link.
      ASSETCATALOG_COMPILER_GENERATE_ASSET_SYMBOLS: false
      DEBUG_INFORMATION_FORMAT: dwarf
      ENABLE_DEBUG_DYLIB: false
      ENABLE_USER_SCRIPT_SANDBOXING: false
    postCompileScripts:
      - name: Compile Rust
        script: '"$SRCROOT/compile-rust"'
        basedOnDependencyAnalysis: false
        outputFiles: [$(TARGET_BUILD_DIR)/$(EXECUTABLE_PATH)]

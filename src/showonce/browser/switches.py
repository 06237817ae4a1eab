"""The features of Chromium that showonce turns on and off."""

# No new frame and compositor for every page, which is a quarter of the cost of a small one.
_ON = ("RenderDocument:level/subframe",)
# After a click, Chromium would hold back the page's tasks, a form's submit too, until it has drawn a frame.
_OFF = ("DeferRendererTasksAfterInput",)

# Chromium heeds only the last switch of a name, so ours have to repeat Playwright's.
_PLAYWRIGHTS_ON = ("CDPScreenshotNewSurface", "SkipListAccountsWithoutGaiaCookies")
_PLAYWRIGHTS_OFF = (
    "AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay",
    "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView", "TcpPortRandomizationWin", "ThirdPartyStoragePartitioning",
    "msEdgeUpdateLaunchServicesPreferredVersion", "msForceBrowserSignIn",
)  # fmt: skip

SWITCHES = (
    f"--enable-features={','.join(_ON + _PLAYWRIGHTS_ON)}",
    f"--disable-features={','.join(_OFF + _PLAYWRIGHTS_OFF)}",
)

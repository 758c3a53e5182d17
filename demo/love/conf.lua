local flags = require("flags")

function love.conf(settings)
    settings.identity = "lockstep-splash"
    settings.version = "11.4"
    settings.window.title = "Splash"
    settings.window.width, settings.window.height = 1024, 704
    settings.window.resizable = true
    settings.window.minwidth, settings.window.minheight = 512, 352
    for _, unused in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
        settings.modules[unused] = false
    end
    if flags.headless then
        settings.modules.window, settings.modules.graphics = false, false
    end
end

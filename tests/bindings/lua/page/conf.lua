function love.conf(settings)
    for _, unused in ipairs({ "window", "graphics", "audio", "joystick" }) do
        settings.modules[unused] = false
    end
end

function love.conf(settings)
  settings.identity = "fountain"
  settings.window.width, settings.window.height, settings.window.vsync = 64, 64, 0
  settings.modules.audio, settings.modules.joystick = false, false
end

-- The fountain of the particle benchmarks in LÖVE. ../love_side.cpp writes fountain.lua and sends the messages.
local socket = require("socket")
local fountain = require("fountain")
local step = 1 / 60

local function makeSystem()
  local white = love.image.newImageData(1, 1)
  white:setPixel(0, 0, 1, 1, 1, 1)
  local system = love.graphics.newParticleSystem(love.graphics.newImage(white), fountain.rate * fountain.life[2])
  system:setPosition(fountain.size[1] / 2, fountain.size[2] / 2 + fountain.below)
  system:setEmissionRate(fountain.rate)
  system:setParticleLifetime(unpack(fountain.life))
  system:setEmissionArea("uniform", fountain.box[1] / 2, fountain.box[2] / 2)
  system:setDirection(-math.pi / 2)
  system:setSpread(math.sqrt(3) * math.rad(fountain.spread)) -- a fan that is as wide, on average, as the cone looks
  local lost = fountain.gravity * step / 2 -- to its Euler steps, where Relief's are exact
  system:setSpeed(fountain.speed[1] + lost, fountain.speed[2] + lost)
  system:setLinearAcceleration(0, fountain.gravity)
  system:setLinearDamping(fountain.drag)
  system:setSpin(unpack(fountain.spin))
  system:setSizes(unpack(fountain.sizes))
  system:setColors(unpack(fountain.colors))
  for _ = 1, fountain.warmup / step do system:update(step) end
  return system
end

function love.run()
  local system = makeSystem()
  local canvas = love.graphics.newCanvas(unpack(fountain.size))

  local function draw()
    love.graphics.setCanvas(canvas)
    love.graphics.clear(0, 0, 0, 1)
    love.graphics.draw(system)
    love.graphics.setCanvas()
  end

  local function timed(work)
    local start = love.timer.getTime()
    work()
    return 1000 * (love.timer.getTime() - start)
  end

  local answers = {
    update = function() return timed(function() system:update(step) end) end,
    frame = function()
      return timed(function()
        system:update(step)
        draw()
        canvas:newImageData(1, 1, 0, 0, 1, 1):release() -- waits for the drawing
      end)
    end,
    picture = function()
      draw()
      canvas:newImageData():encode("png", "picture.png")
      return love.filesystem.getSaveDirectory() .. "/picture.png"
    end,
    driver = function() return select(4, love.graphics.getRendererInfo()) end,
  }

  local connection = assert(socket.connect("127.0.0.1", fountain.port))
  return function()
    local length = connection:receive(8)
    if not length then return 0 end
    connection:send(answers[connection:receive(tonumber(length))]() .. "\n")
  end
end

-- The default handler would show the error in a window and wait.
function love.errorhandler(message) io.stderr:write(tostring(message), "\n") end

-- Appended to main.lua in real LÖVE: starts a game from the menus, overheats, and quits.
do
  local update, keys = love.update, { "return", "return", "down", "return" }
  function love.update(dt)
    if keys[1] then love.keypressed(table.remove(keys, 1)) end
    for _ = 1, 10 do
      update(dt)
    end
    if ingame_state == INGAME_ACTIVE then player.temperature = 9 end
    if player and player.state == PS_DEAD then love.event.quit() end
  end

  -- The usual handler would show the error, and wait.
  function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
  end
end

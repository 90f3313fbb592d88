-- `mapc walk` by the Lua reader. See compare.py for its arguments and input.
local json = require("dkjson")
local World = dofile(arg[0]:gsub("walk.lua$", "../../formats/readers/mapc.lua"))

local maps = {}
local world = World.new(function(name)
    maps[name] = maps[name] or json.decode(assert(io.open("out/json/" .. name .. ".json")):read("*a"))
    return maps[name]
end)
world.ignore_npcs = arg[1] ~= "npcs"
for i = 2, #arg do world.abilities[arg[i]] = true end

for line in io.lines() do
    local map, x, y, presses, word = line:match("(%S+) (%d+) (%d+) (%S+) ?(.*)")
    local place = world:put(map, tonumber(x), tonumber(y))
    if presses == "route" then
        print(table.concat(world:route(place, { map = word }) or { "none" }, "-"))
    else
        if word == "surf" then place.level = world:type_at(map, place.x, place.y).afloat_level end
        for press in presses:gmatch("[^-]+") do place = place.gone and place or world:step(place, press) end
        io.write(place.map, " ", place.x, " ", place.y, "\n")
    end
end

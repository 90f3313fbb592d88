-- Moves a player through the maps of `mapc build --emit json`. docs/json.md describes them.
--
--     local world = require("mapc").new(function(name) return maps[name] end)
--     local place = world:step(world:put("town", 5, 8), "U")
--     local presses = world:route(place, { map = "cave" })

---Where the player is, from 0. `back` is the place that a return warp leads to, and has its own.
---@alias Place {map: string, x: integer, y: integer, level: integer, back: Place?, gone: boolean?}

---@class World
---@field abilities table<string, boolean> The player's.
---@field ignore_npcs boolean Whether the player walks through NPCs.
local World = {}
World.__index = World

---@param load fun(name: string): table Gives a map's decoded file. It is asked often.
---@return World
function World.new(load)
    return setmetatable({ load = load, abilities = {}, ignore_npcs = false }, World)
end

---Whether an NPC is on a cell. Replace it with your game's own test, once NPCs move.
---@type fun(self: World, map: string, x: integer, y: integer): boolean
function World:npc_is_at(map, x, y)
    for _, npc in ipairs(self.load(map).npcs) do
        if npc.x == x and npc.y == y and npc.movement == "stay" and not npc.removable then return true end
    end
    return false
end

---@type fun(self: World, map: string, x: integer, y: integer): table?
function World:type_at(map, x, y)
    local file = self.load(map)
    assert(file.version == 1, "the map needs a newer reader")
    local index = (file.cells[y + 1] or {})[x + 1]
    return index and file.cell_types[index + 1]
end

---@type fun(self: World, map: string, x: integer, y: integer): Place? Nothing, off the map.
function World:put(map, x, y)
    local cell = self:type_at(map, x, y)
    return cell and { map = map, x = x, y = y, level = cell.level }
end

---@type fun(self: World, place: Place, move: table): boolean
function World:is_open(place, move)
    if move.level ~= place.level or (move.needs and not self.abilities[move.needs]) then return false end
    if self.ignore_npcs then return true end
    for _, offset in ipairs(move.crosses) do
        if self:npc_is_at(place.map, place.x + offset[1], place.y + offset[2]) then return false end
    end
    return not move.guarded
end

---A press, as far as this map goes, and its last move.
---@type fun(world: World, place: Place, press: string, last: table?): Place, table?
local function slide(world, place, press, last)
    for _, move in ipairs(world:type_at(place.map, place.x, place.y).moves) do
        if move.press == press and not (last and move.kind == "link") and world:is_open(place, move) then
            local x, y = place.x + move.dx, place.y + move.dy
            place = { map = place.map, x = x, y = y, level = move.to_level, back = place.back }
            if move.slides then return slide(world, place, press, move) end
            return place, move
        end
    end
    return place, last
end

---@type fun(world: World, from: Place, move: table): Place
local function leave(world, from, move)
    local to, warp, back = move.leaves.to, move.leaves.warp, from.back
    if move.kind == "return" and back and warp then
        local door = world.load(back.map).warps[warp]
        to = door and world:put(back.map, door.x, door.y)
    elseif move.kind == "return" and back then
        to, back = back, back.back
    end
    local left = { map = from.map, x = from.x, y = from.y, level = from.level, back = back, gone = not to }
    if not to then return left end
    local place = { map = to.map, x = to.x, y = to.y, level = to.level, back = move.leaves.remembers and left or back }
    if move.kind == "connection" or not world:type_at(to.map, to.x, to.y).steps_out then return place end
    local below, out = slide(world, place, "D")
    return out and out.leaves and place or below
end

---Where one press, or a link's presses, lead. It is `place` itself if they are refused, and `gone` if
---they lead out of the game.
---@type fun(self: World, place: Place, press: string): Place
function World:step(place, press)
    local ending, move = slide(self, place, press)
    return move and move.leaves and leave(self, ending, move) or ending
end

---@type fun(place: Place?): string
local function key(place)
    return place and table.concat({ place.x, place.y, place.level, place.map, "" }, ",") or ""
end

---The fewest steps to a cell, or to any cell of a map. Nothing if there is no way.
---@type fun(self: World, from: Place, to: {map: string, x: integer?, y: integer?}): string[]?
function World:route(from, to)
    local function is_goal(at) return at.map == to.map and at.x == (to.x or at.x) and at.y == (to.y or at.y) end
    local queue = { { place = from, steps = 0, arrived = is_goal(from) } }
    local seen = { [key(from) .. key(from.back)] = true }
    for _, visit in ipairs(queue) do
        if visit.arrived then
            local presses = {}
            for i = visit.steps, 1, -1 do presses[i], visit = visit.press, visit.parent end
            return presses
        end
        for _, option in ipairs(self:type_at(visit.place.map, visit.place.x, visit.place.y).moves) do
            local ending, move = slide(self, visit.place, option.press)
            local leaves = move and move.leaves
            local place = leaves and leave(self, ending, move) or ending
            local arrived = is_goal(place) or (leaves and is_goal(ending) and move.kind ~= "connection")
            local name = key(place) .. key(place.back)
            if arrived or not (seen[name] or place.gone or (leaves and leaves.bad)) then
                seen[name] = true
                queue[#queue + 1] =
                    { place = place, parent = visit, press = option.press, steps = visit.steps + 1, arrived = arrived }
            end
        end
    end
end

return World

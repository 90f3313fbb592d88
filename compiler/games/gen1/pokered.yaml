# The story of Pokémon Red and Blue, as their scripts tell it: what is given where, and what bars
# the way until then. Battles are taken as won, and money as enough.
#
# An item or badge has the name of its constant. An event that a script tests has a name of its own,
# so that --without boulderbadge takes away the badge, and not the win over Brock.
goal: HallOfFame

derived:
  cut: hm_cut and cascadebadge
  surf: hm_surf and soulbadge
  strength: hm_strength and rainbowbadge

things:
  # The parcel and the Pokédex
  ViridianMart:3,6 4,6: item; gives oaks_parcel
  OaksLab:5,2: item; when oaks_parcel; gives pokedex
  ViridianCity:18,9 19,9: gate; when pokedex

  # The leaders
  PewterGym:4,1: item; gives boulderbadge, beat_brock
  CeruleanGym:4,2: item; gives cascadebadge
  VermilionGym:5,1: item; gives thunderbadge
  CeladonGym:4,3: item; gives rainbowbadge
  FuchsiaGym:4,10: item; gives soulbadge
  SaffronGym:9,8: item; gives marshbadge
  CinnabarGym:3,3: item; gives volcanobadge
  ViridianGym:2,1: item; gives earthbadge
  PewterCity:35,17 36,17 37,18 37,19: gate; when beat_brock
  CinnabarIsland:18,4: gate; when secret_key
  ViridianCity:32,8: >-
    gate; when boulderbadge and cascadebadge and thunderbadge and rainbowbadge and soulbadge
    and marshbadge and volcanobadge

  # Bill, the ship and the bicycle
  BillsHouse:4,4: item; gives s_s_ticket, met_bill
  CeruleanCity:27,12: gate; when met_bill
  VermilionCity:18,30: gate; when s_s_ticket
  SSAnneCaptainsRoom:4,2: item; gives hm_cut
  PokemonFanClub:3,1: item; gives bike_voucher
  BikeShop:5,2 6,3: item; when bike_voucher; gives bicycle
  Route16Gate1F:4,7 4,8 4,9 4,10: gate; when bicycle
  Route18Gate1F:4,3 4,4 4,5 4,6: gate; when bicycle

  # The thirsty guards of Saffron City
  CeladonMartRoof:10,1 11,1 12,2: item; gives drink
  Route5Gate:3,3 4,3: gate; when drink
  Route6Gate:3,2 4,2: gate; when drink
  Route7Gate:3,3 3,4: gate; when drink
  Route8Gate:2,3 2,4: gate; when drink

  # The hideout, the tower and the two Snorlax. The lift is shut at its doors, not at its buttons.
  RocketHideoutB4F:10,2: item; gives lift_key
  RocketHideoutB1F:24,19 25,19: gate; when lift_key
  RocketHideoutB2F:24,19 25,19: gate; when lift_key
  RocketHideoutB4F:25,2: item; gives silph_scope
  PokemonTower6F:10,16: gate; when silph_scope
  PokemonTower7F:10,3: item; gives rescued_fuji
  MrFujisHouse:3,1: item; when rescued_fuji; gives poke_flute
  Route12:10,62: gate; when poke_flute
  Route16:26,10: gate; when poke_flute

  # Silph Co., and the Rockets who stand before Saffron's doors until it is free
  SaffronCity:18,22: gate; when rescued_fuji
  SilphCo5F:21,16: item; gives card_key
  SilphCo2F:4,4 5,4 4,10 5,10: gate; when card_key
  SilphCo3F:9,8 9,9 17,8 17,9: gate; when card_key
  SilphCo4F:4,12 5,12 12,8 13,8: gate; when card_key
  SilphCo5F:7,4 7,5 7,12 7,13 15,10 15,11: gate; when card_key
  SilphCo6F:5,12 5,13: gate; when card_key
  SilphCo7F:10,6 11,6 20,4 21,4 20,12 21,12: gate; when card_key
  SilphCo8F:7,8 7,9: gate; when card_key
  SilphCo9F:3,8 3,9 18,4 19,4 18,10 19,10 11,12 11,13: gate; when card_key
  SilphCo10F:10,8 11,8: gate; when card_key
  SilphCo11F:6,13 7,13: gate; when card_key
  SilphCo11F:6,9: item; gives freed_silph
  SaffronCity:7,6 13,12 34,4: gate; when freed_silph

  # The Safari Zone
  SafariZoneSecretHouse:3,3: item; gives hm_surf
  SafariZoneWest:19,7: item; gives gold_teeth
  WardensHouse:2,3: item; when gold_teeth; gives hm_strength

  # The Pokémon Mansion, where any statue turns every gate
  PokemonMansion1F:2,5: switch; toggles mansion_switch
  PokemonMansion2F:2,11: switch; toggles mansion_switch
  PokemonMansion3F:10,5: switch; toggles mansion_switch
  PokemonMansionB1F:20,3 18,25: switch; toggles mansion_switch
  PokemonMansion1F:24,13 25,13: gate; when not mansion_switch
  PokemonMansion1F:16,7 17,7 20,17 21,17 26,27 27,27: gate; when mansion_switch
  PokemonMansion2F:9,4 9,5: gate; when not mansion_switch
  PokemonMansion2F:18,8 19,8 7,22 7,23: gate; when mansion_switch
  PokemonMansion3F:15,4 15,5: gate; when not mansion_switch
  PokemonMansion3F:15,10 15,11: gate; when mansion_switch
  PokemonMansionB1F:26,17 27,17 13,22 13,23: gate; when not mansion_switch
  PokemonMansionB1F:9,6 9,7 16,16 17,16: gate; when mansion_switch
  PokemonMansionB1F:5,13: item; gives secret_key

  # The guards on the way to the League. Each of Route 23's watches a whole row.
  Route22Gate:4,2 5,2: gate; when boulderbadge
  Route23:6,136 7,136 8,136 9,136: gate; when cascadebadge
  Route23:1,119 2,119 3,119 4,119 5,119 6,119 8,119 9,119: gate; when thunderbadge
  Route23:11,119 12,119 13,119 14,119 16,119 17,119 18,119: gate; when thunderbadge
  Route23:10,105 11,105 12,105 13,105 14,105 15,105: gate; when rainbowbadge
  Route23:8,96 9,96 10,96 11,96 12,96 13,96: gate; when soulbadge
  Route23:4,85 5,85 6,85 7,85 8,85 9,85 10,85 11,85 12,85 13,85: gate; when marshbadge
  Route23:6,56 7,56 8,56 9,56 10,56 11,56 12,56 13,56: gate; when volcanobadge
  Route23:0,35 1,35 2,35 3,35 4,35 5,35 6,35 7,35: gate; when earthbadge

  # Victory Road. Its barriers are walls in the .blk files, so 'layer 1' makes them floor.
  # A boulder whose switch is down no longer matters, and leaving it out keeps the search small.
  VictoryRoad1F:5,15: boulder; when strength
  VictoryRoad1F:17,13: plate; sets victory_1f_switch
  VictoryRoad1F:9,12: gate; layer 1; when victory_1f_switch
  VictoryRoad2F:4,14: boulder; when strength; present not victory_2f_switch_1
  VictoryRoad2F:1,16: plate; sets victory_2f_switch_1
  VictoryRoad2F:7,8 7,9: gate; layer 1; when victory_2f_switch_1
  VictoryRoad3F:22,3: boulder; when strength
  VictoryRoad3F:3,5: plate; sets victory_3f_switch
  VictoryRoad3F:7,10: gate; layer 1; when victory_3f_switch
  VictoryRoad3F:22,15: item; when strength; gives victory_boulder_fell # One push, into the hole.
  VictoryRoad2F:23,16: boulder; when strength; present victory_boulder_fell
  VictoryRoad2F:9,16: plate; sets victory_2f_switch_2
  VictoryRoad2F:23,14: gate; layer 1; when victory_2f_switch_2
  # These boulders give way only from behind, where a switch has let the player in.
  VictoryRoad1F:2,10: gate; when victory_1f_switch
  VictoryRoad2F:5,5: gate; when victory_2f_switch_1
  VictoryRoad3F:13,12: gate; when victory_3f_switch
  VictoryRoad3F:24,10: gate; when victory_2f_switch_2

  # The League
  LoreleisRoom:5,2: item; gives beat_lorelei
  LoreleisRoom:4,0 5,0: gate; layer 17; when beat_lorelei
  BrunosRoom:5,2: item; gives beat_bruno
  BrunosRoom:4,0 5,0: gate; when beat_bruno
  AgathasRoom:5,2: item; gives beat_agatha
  AgathasRoom:4,0 5,0: gate; when beat_agatha
  LancesRoom:5,12 6,12: marker; layer 1
  ChampionsRoom:4,2: item; gives champion
  ChampionsRoom:3,0 4,0: gate; when champion
  CeruleanCity:4,12: gate; when champion

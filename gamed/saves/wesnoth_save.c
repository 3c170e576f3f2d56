#include "gamed/saves/wesnoth_save.h"

#include "gamed/saves/carryover.h"
#include "proto/base/atom.h"
#include "proto/base/strings.h"
#include "proto/base/text.h"
#include "proto/base/version.h"

/* Wesnoth's has a key per count, whose value lists the types that were counted so often. */
static void read_tally(const struct wml *tally, const char *key, struct wml *team)
{
    for (size_t i = 0; i < wml_attr_count(tally); i++) {
        struct wml_attr attr = wml_attr_at(tally, i);
        list_each (written, attr.value.text) {
            const char *type = atom_of_slice(written);
            struct wml *row = wml_edit(wml_child_with(team, "unit", "type", type));
            wml_set(row = row ? row : wml_add(team, "unit"), "type", type);
            wml_set(row, key, attr.key);
        }
    }
}

static void read_statistics(const struct wml *theirs, struct wml *statistics)
{
    wml_each (scenario, theirs, "scenario") {
        struct wml *page = wml_add(statistics, "scenario");
        wml_set(page, "name", wml_get(scenario, "scenario"));
        wml_each (source, scenario, "team") {
            struct wml *team = wml_add(page, "team");
            wml_copy_attrs(team, source,
                           "save_id,damage_inflicted,damage_taken,expected_damage_inflicted,"
                           "expected_damage_taken");
            list_each (tally, "recruits,recalls,advances,deaths,killed")
                read_tally(wml_child(source, atom_of_slice(tally)), atom_of_slice(tally), team);
        }
    }
}

/* Wesnoth keeps beside the scenario what we keep in it. */
static void add_circumstances(const struct wml *document, struct wml *start)
{
    bool is_multiplayer = string_equal(wml_get(document, "campaign_type"), "multiplayer");
    struct text defines = { 0 };
    text_add(&defines, is_multiplayer ? "MULTIPLAYER" : "");
    list_each (
        key,
        "campaign_define,campaign_extra_defines,difficulty,era_define,mod_defines,scenario_define")
        if (*wml_get(document, atom_of_slice(key)))
            text_add_item(&defines, ",", wml_get(document, atom_of_slice(key)));
    wml_set(start, "defines", text_string(&defines));
    text_free(&defines);
    wml_set(start, "addons", "*");
    wml_set(start, "game_seed", wml_get(start, "random_seed"));
    wml_copy_attrs(
        start, document,
        "campaign,campaign_name,campaign_type,difficulty,random_mode,era_id,end_credits,end_text");
    if (is_multiplayer && !wml_child(start, "multiplayer"))
        wml_copy_children(start, document, "multiplayer");
    wml_copy_children(wml_add(start, "absent"), wml_child(document, "carryover_sides"), "side");
    struct wml *setup = wml_add(start, "setup");
    wml_copy_attrs(setup, start, "campaign,difficulty,random_mode,addons");
    wml_set(setup, "era", wml_get(document, "era_id"));
    wml_set(setup, "modifications", wml_get(document, "active_mods"));
}

/* The [micro_ai] that made a candidate action, which has its keys as [args]. */
static void add_micro_ai(const struct wml *action, struct wml *ai)
{
    static const char *const long_names[][2] = {
        { "bottleneck", "bottleneck_defense" }, { "fast", "fast_ai" },
        { "healer", "healer_support" },         { "messenger", "messenger_escort" },
        { "random_recruit", "recruit_random" }, { "rusher_recruit", "recruit_rushers" },
    };
    const char *ai_id = wml_get(wml_child(action, "args"), "ai_id"), *id = wml_get(action, "id"),
               *part = strrchr(id, '_');
    if (!string_starts_with(ai_id, "mai_") || wml_child_with(ai, "micro_ai", "ai_id", ai_id))
        return;
    struct wml *tag = wml_add_copy(ai, "micro_ai", wml_child(action, "args"));
    const char *type = ai_id + strlen("mai_");
    type = atom_of_slice((struct slice){ type, strcspn(type, "0123456789") });
    if (list_contains("assassin,fast,healer,protect_unit", type)) /* their scores are fixed */
        wml_unset(tag, "ca_score");
    for (size_t i = 0; i < COUNT_OF(long_names); i++)
        type = string_equal(type, long_names[i][0]) ? long_names[i][1] : type;
    wml_set(tag, "ai_type", type);
    if (part && !string_starts_with(id, ai_id))
        wml_set_slice(tag, "ca_id", (struct slice){ id, (size_t)(part - id) });
}

/* Wesnoth's Micro AIs give way to ours. */
static void read_stage(struct wml *stage, struct wml *ai)
{
    for (size_t i = 0; i < wml_child_count(stage);) {
        const struct wml *action = wml_child_at(stage, i);
        if (!string_starts_with(wml_get(action, "location"), "ai/micro_ais/cas/")) {
            i++;
            continue;
        }
        add_micro_ai(action, ai);
        wml_free(wml_detach(stage, i));
    }
}

static void read_side(struct wml *side)
{

    struct wml *ai = wml_ensure(side, "ai");
    wml_set_int(ai, "edits", 0); /* it is whole, even if it has no stage */
    wml_each (stage, ai, "stage")
        read_stage(wml_edit(stage), ai);
    wml_each (tag, ai, "micro_ai")
        wml_unset(wml_edit(tag), "ai_id");
    /* The defaults that it spells out are those of Wesnoth's AI, and ours has its own. */
    wml_each (aspect, ai, "aspect")
        if (string_equal(wml_get(wml_child(aspect, "default"), "id"), "default_facet"))
            wml_remove_all(wml_edit(aspect), "default");
    for (size_t i = wml_child_count(ai); i-- > 0;) {
        const struct wml *part = wml_child_at(ai, i);
        if (wml_is(part, "engine") &&
            (!*wml_get(part, "code") || strstr(wml_get(part, "code"), "dummy_engine_lua")))
            wml_free(wml_detach(ai, i));
    }
}

/* The tags that a snapshot's reader knows. Any other is a script's own. */
#define KNOWN_TAGS                                                                            \
    "side,event,time,time_area,variables,item,label,music,sound_source,terrain_graphics,lua," \
    "story,"                                                                                  \
    "modify_unit_type,load_resource,options,generator,display,undo_stack,next_item_name,"     \
    "end_level_data,whiteboard"

static struct wml *read_snapshot(const struct wml *document)
{
    const struct wml *theirs = wml_child(document, "snapshot");
    struct wml *snapshot = wml_new("snapshot"), *memory = wml_add(snapshot, "memory"),
               *tunnels = wml_add(snapshot, "tunnels"), *scripts = wml_add(memory, "lua");
    wml_copy_attrs(snapshot, theirs, NULL);
    wml_each_child (child, theirs) {
        struct wml *copy =
            wml_add_copy(list_contains("objectives,used_items,menu_item", wml_tag(child)) ? memory
                         : wml_is(child, "tunnel")                                        ? tunnels
                         : list_contains(KNOWN_TAGS, wml_tag(child))                      ? snapshot
                                                                                          : scripts,
                         NULL, child);
        if (wml_is(copy, "side"))
            read_side(copy);
    }
    wml_set(memory, "items_named", wml_get(wml_child(theirs, "next_item_name"), "next_item_name"));
    wml_set_int(snapshot, "snapshot_format", 1);

    wml_set_int(snapshot, "current_side", (int64_t)wml_get_int(theirs, "playing_team", 0) + 1);
    wml_set_int(snapshot, "journal_position",
                (int64_t)wml_child_count(wml_child(document, "replay")));
    read_statistics(wml_child(document, "statistics"), wml_add(snapshot, "statistics"));
    add_circumstances(document, snapshot);
    return snapshot;
}

/* A save from before a scenario has only what is carried into it. */
static struct wml *read_threshold(const struct wml *document)
{
    const struct wml *carried = wml_child(document, "carryover_sides_start");
    struct wml *previous = wml_new("snapshot");
    wml_copy_attrs(previous, carried, "next_scenario,random_seed");
    add_circumstances(document, previous);
    struct wml *start = carryover_sequel(previous),
               *carryover = wml_ensure(wml_ensure(start, "setup"), "carryover");
    wml_append(carryover, carried);
    read_statistics(wml_child(document, "statistics"), wml_add(carryover, "statistics"));
    wml_set(start, "name", wml_get_or(document, "label", wml_get(start, "id")));
    wml_free(previous);
    return start;
}

static void add_replay(const struct wml *document, struct wml *stored)
{
    struct wml *start = wml_add_copy(stored, "start", wml_child(document, "replay_start"));
    add_circumstances(document, start);
    wml_add_copy(stored, "journal", wml_child(document, "replay"));
}

static bool has_scenario(const struct wml *document, const char *tag)
{
    return wml_child(wml_child(document, tag), "side");
}

struct wml *wesnoth_save_read(const struct wml *document, struct error *err)
{
    const char *version = wml_get_or(document, "version", "1.16");
    bool has_snapshot = has_scenario(document, "snapshot"),
         has_replay = has_scenario(document, "replay_start");
    if (!has_snapshot && !has_replay &&
        !*wml_get(wml_child(document, "carryover_sides_start"), "next_scenario")) {
        error_format(err, "this is no saved game or replay: it has no [snapshot], [replay_start] "
                          "or [carryover_sides_start]");
        return NULL;
    }
    if (version_compare(slice_of(version), slice_of("1.15")) < 0 ||
        version_compare(slice_of(version), slice_of("1.17")) >= 0) {
        error_format(err, "it was saved by Wesnoth %s, and Hexmarch reads the saves of 1.16",
                     version);
        return NULL;
    }
    struct wml *stored = wml_new("stored"),
               *snapshot = has_snapshot ? read_snapshot(document) : NULL;
    bool is_won =
        wml_get_bool(wml_child(snapshot, "end_level_data"), "proceed_to_next_level", false) &&
        *wml_get(snapshot, "next_scenario");
    if (has_replay && !is_won) {
        add_replay(document, stored);
        if (snapshot)
            wml_adopt(stored, snapshot);
        return stored;
    }
    wml_rename(wml_adopt(stored, is_won     ? carryover_sequel(snapshot)
                                 : snapshot ? wml_copy(snapshot)
                                            : read_threshold(document)),
               "start");
    wml_add(stored, "journal");
    wml_free(snapshot);
    return stored;
}

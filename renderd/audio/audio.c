#include "renderd/audio/audio.h"

#include "proto/base/atom.h"
#include "proto/base/log.h"
#include "renderd/image/frames.h"

#include <SDL_mixer.h>
#include <sodium.h>

enum { RATE = 44100, BUFFER = 1024, CHANNELS = 24, FADE_MILLISECONDS = 400 };

static bool is_open(struct audio *audio)
{
    if (audio->device == DEVICE_UNTRIED) {
        audio->device = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
                                Mix_OpenAudio(RATE, MIX_DEFAULT_FORMAT, 2, BUFFER) == 0
                            ? DEVICE_OPEN
                            : DEVICE_ABSENT;
        if (audio->device == DEVICE_OPEN)
            Mix_AllocateChannels(CHANNELS);
        else
            log_info("there is no sound: %s", SDL_GetError());
    }
    return audio->device == DEVICE_OPEN;
}

static int level(const struct audio *audio, enum volume kind, double loudness)
{
    int share = 100 - (kind == VOLUME_MUSIC ? audio->music_share : audio->sound_share);
    return audio->preferences->muted ? 0
                                     : (int)(MIX_MAX_VOLUME * loudness *
                                             audio->preferences->volumes[kind] * share / 10000);
}

static const char *one_of(const char *list)
{
    struct arena *arena = arena_new();
    struct string_list names = frames_expand(arena, list);
    const char *name =
        atom(names.count ? names.items[randombytes_uniform((uint32_t)names.count)] : "");
    arena_free(arena);
    return name;
}

static Mix_Chunk *chunk_named(struct audio *audio, const char *name)
{
    if (!table_find(&audio->chunks, name, strlen(name))) {
        char *path = content_find_asset(audio->content, "sounds", name);
        Mix_Chunk *chunk = path ? Mix_LoadWAV(path) : NULL;
        if (!chunk)
            log_warning("the sound '%s': %s", name,
                        path ? Mix_GetError() : "there is no such file");
        table_put(&audio->chunks, name, chunk);
        free(path);
    }
    return table_get(&audio->chunks, name);
}

void audio_play(struct audio *audio, const char *sounds, enum volume kind, double loudness)
{
    if (!*sounds || level(audio, kind, loudness) <= 0 || !is_open(audio))
        return;
    const char *name = one_of(sounds);
    Mix_Chunk *chunk = chunk_named(audio, name);
    int channel = chunk ? Mix_GroupAvailable(-1) : -1;
    if (channel < 0)
        return;
    log_debug("playing the sound %s", name);
    Mix_Volume(channel, level(audio, kind, loudness));
    Mix_PlayChannel(channel, chunk, 0);
}

void audio_play_track(struct audio *audio, const char *names)
{
    const char *name = one_of(names);
    if (!*name || table_get(&audio->failed_tracks, name) || audio->device == DEVICE_ABSENT ||
        (name == audio->track && Mix_PlayingMusic()))
        return;
    char *path = content_find_asset(audio->content, "music", name);
    Mix_Music *music = path && is_open(audio) ? Mix_LoadMUS(path) : NULL;
    if (music) {
        Mix_HaltMusic();
        Mix_FreeMusic(audio->music);
        audio->track = name;
        log_debug("playing the track %s", name);
        Mix_FadeInMusic(audio->music = music, 1, FADE_MILLISECONDS);
    } else {
        /* Wesnoth's music is a package of its own, so it is often absent. */
        log_write(path || !audio->failed_tracks.count ? LOG_WARNING : LOG_INFO,
                  "the music '%s': %s", name, path ? Mix_GetError() : "there is no such file");
        table_put(&audio->failed_tracks, name, audio);
    }
    free(path);
}

void audio_set_playlist(struct audio *audio, const struct wml *owner)
{
    struct wml *playlist = wml_new("playlist");
    wml_copy_children(playlist, owner, "music");
    const char *cuts_in = "";
    wml_each_child (track, playlist)
        if (wml_get_bool(track, "immediate", false) &&
            !wml_equal(track,
                       wml_child_with(audio->playlist, "music", "name", wml_get(track, "name"))))
            cuts_in = wml_get(track, "name");
    bool is_all_new = true;
    wml_each_child (track, playlist)
        is_all_new &= !wml_child_with(audio->playlist, "music", "name", wml_get(track, "name"));
    wml_free(audio->playlist);
    audio->playlist = playlist;
    audio_play_track(audio, *cuts_in || !is_all_new ? cuts_in
                                                    : wml_get(wml_child_at(playlist, 0), "name"));
}

static void play_next(struct audio *audio)
{
    struct text names = { 0 };
    const char *again = "";
    wml_each_child (track, audio->playlist) {
        const char *name = wml_get(track, "name");
        if (wml_get_bool(track, "play_once", false) || !*name ||
            table_get(&audio->failed_tracks, name))
            continue;
        if (atom(name) == audio->track)
            again = name;
        else
            text_add_item(&names, ",", name);
    }
    audio_play_track(audio, names.length ? names.data : again);
    text_free(&names);
}

void audio_attend(struct audio *audio)
{
    if (audio->device == DEVICE_OPEN)
        Mix_VolumeMusic(level(audio, VOLUME_MUSIC, 1));
    if (audio->device == DEVICE_UNTRIED || (audio->device == DEVICE_OPEN && !Mix_PlayingMusic()))
        play_next(audio);
}

void audio_close(struct audio *audio)
{
    if (audio->device == DEVICE_OPEN) {
        Mix_HaltChannel(-1);
        Mix_FreeMusic(audio->music);
        vec_each (entry, &audio->chunks)
            Mix_FreeChunk(entry->value);
        Mix_CloseAudio();
    }
    table_free(&audio->chunks);
    table_free(&audio->failed_tracks);
    wml_free(audio->playlist);
}

/* renderd/audio/audio.h: music and sounds. The device is opened when it is first needed; without
 * one, everything here does nothing. A file that is missing or broken is silence, and one warning.
 */
#pragma once
#include "proto/base/table.h"
#include "renderd/preferences.h"

struct audio {
    const struct content *content;
    const struct preferences *preferences;
    enum { DEVICE_UNTRIED, DEVICE_OPEN, DEVICE_ABSENT } device;
    struct table chunks, failed_tracks;
    void *music; /* a Mix_Music */
    struct wml *playlist;
    const char *track;            /* an atom: what is playing, or was last */
    int music_share, sound_share; /* what a scenario's [volume] has taken off, in percent */
};

/* One at random from a list of frames. `loudness` runs from 0 to 1. */
void audio_play(struct audio *audio, const char *sounds, enum volume kind, double loudness);
/* Takes the [music] children as the playlist. A track that is new there and immediate= cuts in. */
void audio_set_playlist(struct audio *audio, const struct wml *owner);
/* Cuts in with one of these. The playlist goes on afterwards. */
void audio_play_track(struct audio *audio, const char *names);
/* Starts the next track when one has ended, and follows the volumes. */
void audio_attend(struct audio *audio);
void audio_close(struct audio *audio);

/* Synthesised sounds. With no audio device, every call does nothing. */
#ifndef ARENA_SOUND_H
#define ARENA_SOUND_H

#include "rules/step.h"

#include <SDL.h>

enum { VOICES = 24 };

struct voice {
    enum incident_kind kind;
    int samples_left;
    float phase, hiss, loudness, pan;
};

struct sound {
    SDL_AudioDeviceID device;
    struct voice voices[VOICES];
    unsigned played;
    uint32_t noise;
};

void sound_open(struct sound *sound);
void sound_play(struct sound *sound, const struct incident *incident, float loudness);
void sound_close(struct sound *sound);

#endif

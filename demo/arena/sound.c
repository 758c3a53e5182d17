#include "sound.h"

#include "paint/shapes.h"

enum { RATE = 44100 };

/* Each sound is a falling tone mixed with noise. */
static const struct timbre {
    int samples;
    float from_hz, to_hz, noise, volume;
} timbres[INCIDENT_KINDS] = {[FIRED] = {RATE / 9, 1300, 260, 0.05F, 0.2F},
                             [STOPPED] = {RATE / 25, 420, 200, 0.6F, 0.08F},
                             [HIT] = {RATE / 7, 320, 90, 0.5F, 0.4F},
                             [DESTROYED] = {RATE * 2 / 3, 120, 28, 0.75F, 0.9F}};

static float next_sample(struct voice *voice, float white)
{
    const struct timbre *timbre = &timbres[voice->kind];
    const float left = (float)voice->samples_left-- / (float)timbre->samples;
    const float hz = timbre->to_hz + (timbre->from_hz - timbre->to_hz) * left * left;
    voice->phase = fmodf(voice->phase + hz / (float)RATE, 1);
    voice->hiss += (white - voice->hiss) * 0.25F * left;
    return (sinf(voice->phase * TAU) * (1 - timbre->noise) + voice->hiss * 2 * timbre->noise) *
           left * left * timbre->volume * voice->loudness;
}

static void SDLCALL fill(void *user, Uint8 *stream, int size)
{
    struct sound *sound = user;
    float frame[2];
    for (size_t at = 0; at + sizeof frame <= (size_t)size; at += sizeof frame) {
        sound->noise = sound->noise * 1664525 + 1013904223;
        const float white = (float)(sound->noise >> 16) / 32768 - 1;
        float left = 0;
        float right = 0;
        for (struct voice *voice = sound->voices; voice < sound->voices + VOICES; voice++) {
            const float sample = voice->samples_left ? next_sample(voice, white) : 0;
            left += sample * (1 - voice->pan);
            right += sample * voice->pan;
        }
        frame[0] = tanhf(left);
        frame[1] = tanhf(right);
        SDL_memcpy(stream + at, frame, sizeof frame);
    }
}

void sound_open(struct sound *sound)
{
    const SDL_AudioSpec wanted = {.freq = RATE,
                                  .format = AUDIO_F32SYS,
                                  .channels = 2,
                                  .samples = 512,
                                  .callback = fill,
                                  .userdata = sound};
    if (!SDL_InitSubSystem(SDL_INIT_AUDIO))
        sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (sound->device)
        SDL_PauseAudioDevice(sound->device, 0);
}

void sound_play(struct sound *sound, const struct incident *incident, float loudness)
{
    if (!sound->device)
        return;
    SDL_LockAudioDevice(sound->device);
    sound->voices[sound->played++ % VOICES] =
        (struct voice){.kind = incident->kind,
                       .samples_left = timbres[incident->kind].samples,
                       .loudness = loudness,
                       .pan = 0.2F + 0.6F * (float)incident->at.x / (float)FIELD_WIDTH};
    SDL_UnlockAudioDevice(sound->device);
}

void sound_close(struct sound *sound)
{
    if (sound->device)
        SDL_CloseAudioDevice(sound->device);
    sound->device = 0;
}

/* The calls on prediction. */
#include "base/sized.h"
#include "session/session.h"

enum { WINDOW_MS_MAX = 2000, TURNS_MAX = 256 };

static lstep_result check_most(lstep_session *session, uint32_t value, uint32_t most,
                               const char *name)
{
    return value > most ? lstep_fail(&session->error, LSTEP_ERR_ARGUMENT,
                                     "%s is %u; it can be at most %u", name, value, most)
                        : LSTEP_OK;
}

static lstep_result settle(lstep_session *session, lstep_prediction *options)
{
    if (options->flags & ~(LSTEP_PREDICT_CHECK | LSTEP_PREDICT_PARTIAL))
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT,
                          "lstep_prediction has unknown flags, 0x%x", options->flags);
    if (options->flags & LSTEP_PREDICT_CHECK && session->use == LSTEP_USE_LIVE &&
        !(session->setup.config.flags & LSTEP_OFFLINE))
        return lstep_fail(&session->error, LSTEP_ERR_STATE,
                          "LSTEP_PREDICT_CHECK needs LSTEP_OFFLINE or a replay");
    if (check_most(session, options->window_ms, WINDOW_MS_MAX, "window_ms") ||
        check_most(session, options->delay_turns, TURNS_MAX, "delay_turns") ||
        check_most(session, options->spare_worlds, LSTEP_SPARE_WORLDS_MAX, "spare_worlds") ||
        check_most(session, options->rewind_turns, TURNS_MAX, "rewind_turns"))
        return LSTEP_ERR_ARGUMENT;
    options->size = sizeof *options;
    options->window_ms = options->window_ms ? options->window_ms : LSTEP_WINDOW_MS;
    options->rewind_turns = options->rewind_turns ? options->rewind_turns : 1;
    return LSTEP_OK;
}

lstep_result lstep_predict(lstep_session *session, const lstep_prediction *prediction)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (session->use == LSTEP_USE_BROKEN)
        return LSTEP_ERR_STATE;
    lstep_prediction options = {0};
    lstep_result result = prediction ? lstep_sized_read(&options, sizeof options, prediction,
                                                        "lstep_prediction", &session->error)
                                     : LSTEP_OK;
    if (!result && prediction)
        result = settle(session, &options);
    if (!result)
        lstep_predictor_configure(session, &options);
    return result;
}

uint32_t lstep_shown_world(const lstep_session *session)
{
    if (!session || !session->predictor.is_sound || session->use == LSTEP_USE_REPLAY ||
        (session->predictor.has_next_options && !session->predictor.next_options.size))
        return LSTEP_WORLD_VERIFIED;
    return LSTEP_WORLD_PREDICTED;
}

lstep_id lstep_lasting_id(lstep_session *session, lstep_id id)
{
    return session ? lstep_guess_to_lasting(session, id) : id;
}

lstep_id lstep_guessed_id(const lstep_session *session, lstep_id id)
{
    return session ? lstep_lasting_to_guess(session, id) : lstep_resolve(NULL, id);
}

int lstep_first_time(lstep_session *session, lstep_id cause, uint64_t tag)
{
    return !session || session->use < LSTEP_USE_LIVE ||
           lstep_predictor_is_first_time(session, cause, tag);
}

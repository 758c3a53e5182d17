using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Prediction.
    public sealed unsafe partial class Session
    {
        /// <summary>
        /// The world to draw once <see cref="Poll"/> has given false. See <see cref="Worlds"/>.
        /// </summary>
        public int ShownWorld
        {
            get
            {
                using var session = handle.Enter();
                return (int)lstep_shown_world(session);
            }
        }

        /// <summary>
        /// Starts or changes prediction, at any time. It takes effect in clock mode.
        /// </summary>
        public void Predict(PredictionOptions? options = null)
        {
            using var session = handle.Enter();
            lstep_prediction raw = (options ?? new PredictionOptions()).Raw;
            Check(session, lstep_predict(session, &raw));
        }

        /// <summary>Stops prediction at the next poll.</summary>
        public void StopPredicting()
        {
            using var session = handle.Enter();
            Check(session, lstep_predict(session, null));
        }

        /// <summary>
        /// The ID to keep outside the worlds. For a guessed ID it is a provisional one that
        /// survives rewinds.
        /// </summary>
        public ulong LastingId(ulong id)
        {
            using var session = handle.Enter();
            return lstep_lasting_id(session, id);
        }

        /// <summary>
        /// What the predicted world calls an entity now, or none if it has not made it.
        /// </summary>
        public ulong GuessedId(ulong id)
        {
            using var session = handle.Enter();
            return lstep_guessed_id(session, id);
        }

        /// <summary>
        /// It is true unless the same was asked within the last window. Ask it before a sound or a
        /// spark, and never base state on it.
        /// </summary>
        public bool IsFirstTime(ulong cause, ulong tag)
        {
            using var session = handle.Enter();
            return lstep_first_time(session, cause, tag) != 0;
        }
    }
}

using System;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Entity IDs and the registry.
    public sealed unsafe partial class Session
    {
        /// <summary>
        /// A provisional ID's global one. It is the ID itself while its command is pending, and
        /// none if that was dropped.
        /// </summary>
        public ulong Resolve(ulong id)
        {
            using var session = handle.Enter();
            return lstep_resolve(session, id);
        }

        /// <summary>
        /// In a turn: a new ID for something that the simulation makes. Every peer must make the
        /// same calls in the same order.
        /// </summary>
        public ulong DeriveId()
        {
            using var session = handle.Enter();
            return Derived(session, lstep_derive_id(session));
        }

        /// <summary>
        /// The same, but prediction knows the entity in every run of the turn. The tag tells one
        /// cause's creations apart, and comes from the world.
        /// </summary>
        public ulong DeriveId(ulong cause, ulong tag)
        {
            using var session = handle.Enter();
            return Derived(session, lstep_derive_id_for(session, cause, tag));
        }

        /// <summary>
        /// Ties a number of the game's, such as an index, to an entity. It follows the swap.
        /// <c>Start</c> and <c>Snapshot</c> events remove all bindings.
        /// </summary>
        public void Bind(ulong id, ulong value)
        {
            using var session = handle.Enter();
            Check(session, lstep_bind(session, id, value));
        }

        /// <summary>Finds what is bound to an entity, by either of its IDs.</summary>
        public bool TryFind(ulong id, out ulong value)
        {
            using var session = handle.Enter();
            ulong found = 0;
            bool isFound = IsFound(session, lstep_find(session, id, &found));
            value = found;
            return isFound;
        }

        /// <summary>Removes a binding, or gives false if there is none.</summary>
        public bool Unbind(ulong id)
        {
            using var session = handle.Enter();
            return IsFound(session, lstep_unbind(session, id));
        }

        private static ulong Derived(IntPtr session, ulong id)
        {
            Check(session, id == Ids.None ? LSTEP_ERR_STATE : LSTEP_OK);
            return id;
        }
    }
}

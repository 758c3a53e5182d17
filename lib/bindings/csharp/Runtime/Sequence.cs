using System.Collections;
using System.Collections.Generic;

namespace Lockstep
{
    internal delegate bool Step<T>(Session session, ref ulong cursor, out T item);

    /// <summary>
    /// A list that is read from a session as it is enumerated. A <c>foreach</c> over it allocates
    /// nothing.
    /// </summary>
    public readonly struct Sequence<T> : IEnumerable<T>
    {
        private readonly Session session;
        private readonly Step<T>? step;

        internal Sequence(Session session, Step<T> step)
        {
            this.session = session;
            this.step = step;
        }

        /// <summary>Starts before the first item.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>A place in the list.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            private readonly Sequence<T> sequence;
            private ulong cursor;
            private T current;

            internal Enumerator(Sequence<T> sequence)
            {
                this.sequence = sequence;
                cursor = 0;
                current = default!;
            }

            /// <inheritdoc/>
            public readonly T Current => current;

            readonly object? IEnumerator.Current => current;

            /// <inheritdoc/>
            public bool MoveNext() =>
                sequence.step != null && sequence.step(sequence.session, ref cursor, out current);

            /// <inheritdoc/>
            public void Reset() => cursor = 0;

            /// <inheritdoc/>
            public readonly void Dispose()
            {
            }
        }
    }
}

using System;
using System.Runtime.InteropServices;
using System.Threading;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Lets C call an ITransport. The callbacks are static, as IL2CPP needs, and catch everything,
    // as an exception must not unwind through C.
    internal sealed unsafe class TransportBridge
    {
        private const ulong WaitUsMax = 60_000_000;

        private static readonly lstep_transport_send_callback OnSend = Send;
        private static readonly lstep_transport_receive_callback OnReceive = Receive;
        private static readonly lstep_transport_wait_callback OnWait = Wait;
        private static readonly lstep_transport_wake_callback OnWake = Wake;
        private static readonly lstep_transport_list_addresses_callback OnList = List;

        [ThreadStatic]
        private static bool isInCallback;

        private readonly ITransport transport;
        private GCHandle self;
        private WeakReference<NativeHandle>? session;
        private Exception? failure;
        private bool hasThrown;

        internal TransportBridge(ITransport transport) => this.transport = transport;

        internal static void RefuseInCallback()
        {
            if (isInCallback)
                throw new InvalidOperationException("A transport may not call the library.");
        }

        // The transport stays alive from here until Detach.
        internal lstep_transport Attach()
        {
            var raw = new lstep_transport
            {
                size = (uint)sizeof(lstep_transport),
                send = Marshal.GetFunctionPointerForDelegate(OnSend),
                receive = Marshal.GetFunctionPointerForDelegate(OnReceive),
                datagram_bytes_max = Arguments.NotNegative(
                    transport.DatagramBytesMax, nameof(transport.DatagramBytesMax)),
            };
            if (transport is IWaitingTransport)
            {
                raw.wait = Marshal.GetFunctionPointerForDelegate(OnWait);
                raw.wake = Marshal.GetFunctionPointerForDelegate(OnWake);
            }
            if (transport is IUdpTransport)
            {
                raw.flags = LSTEP_TRANSPORT_IP;
                raw.list_addresses = Marshal.GetFunctionPointerForDelegate(OnList);
            }
            self = GCHandle.Alloc(this);
            raw.user = (void*)GCHandle.ToIntPtr(self);
            return raw;
        }

        // When Unity reloads scripts, Mono aborts the threads that are in them and frees their
        // code. The network thread must have ended by then.
        internal void CloseOnUnload(NativeHandle handle)
        {
            session = new WeakReference<NativeHandle>(handle, trackResurrection: true);
            AppDomain.CurrentDomain.DomainUnload += OnUnload;
        }

        internal void Detach()
        {
            AppDomain.CurrentDomain.DomainUnload -= OnUnload;
            self.Free();
        }

        // It throws only once until the game has taken every event. Otherwise a transport that
        // always fails would keep all of them back, even Ended.
        internal void ThrowFailure()
        {
            Exception? cause = hasThrown ? null : Interlocked.Exchange(ref failure, null);
            if (cause != null)
            {
                hasThrown = true;
                throw new LockstepException(
                    Result.Net, $"the transport threw: {cause.Message}", cause);
            }
        }

        internal void NoteNoEvent() => hasThrown = false;

        private void OnUnload(object sender, EventArgs arguments)
        {
            if (session != null && session.TryGetTarget(out NativeHandle handle))
                handle.Dispose();
        }

        [MonoPInvokeCallback(typeof(lstep_transport_send_callback))]
        private static int Send(void* user, lstep_transport_datagram* datagram)
        {
            using var callback = new Callback(user);
            try
            {
                var bytes = new ReadOnlySpan<byte>(datagram->bytes, (int)datagram->byte_count);
                var route = new Route(
                    new TransportAddress(datagram->remote),
                    new TransportAddress(datagram->local),
                    (int)datagram->hop_limit);
                return callback.Transport.Send(bytes, route) ? 1 : 0;
            }
            catch (Exception cause)
            {
                callback.Fail(cause);
                return 1;
            }
        }

        [MonoPInvokeCallback(typeof(lstep_transport_receive_callback))]
        private static int Receive(void* user, lstep_transport_datagram* datagram)
        {
            using var callback = new Callback(user);
            try
            {
                var room = new Span<byte>(datagram->bytes, (int)datagram->byte_count);
                if (!callback.Transport.Receive(room, out int byteCount, out Route route))
                    return 0;
                Arguments.Index(byteCount, room.Length + 1, nameof(byteCount));
                datagram->byte_count = (uint)byteCount;
                datagram->remote = route.Remote.Raw;
                datagram->local = route.Local.Raw;
                return 1;
            }
            catch (Exception cause)
            {
                callback.Fail(cause);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(lstep_transport_wait_callback))]
        private static void Wait(void* user, ulong timeoutUs)
        {
            using var callback = new Callback(user);
            try
            {
                // .NET's waits count whole milliseconds, and rounding down would spin.
                ulong timeoutMs = (Math.Min(timeoutUs, WaitUsMax) + 999) / 1000;
                ((IWaitingTransport)callback.Transport).Wait((int)timeoutMs);
            }
            catch (Exception cause)
            {
                callback.Fail(cause);
                Thread.Sleep(1); // Or a Wait that always throws would spin.
            }
        }

        [MonoPInvokeCallback(typeof(lstep_transport_wake_callback))]
        private static void Wake(void* user)
        {
            using var callback = new Callback(user);
            try
            {
                ((IWaitingTransport)callback.Transport).Wake();
            }
            catch (Exception cause)
            {
                callback.Fail(cause);
            }
        }

        [MonoPInvokeCallback(typeof(lstep_transport_list_addresses_callback))]
        private static uint List(void* user, lstep_transport_address* addresses, uint capacity)
        {
            using var callback = new Callback(user);
            try
            {
                var room = new Span<TransportAddress>(addresses, (int)capacity);
                room.Clear();
                int count = ((IUdpTransport)callback.Transport).ListAddresses(room);
                return (uint)Arguments.Index(count, room.Length + 1, nameof(count));
            }
            catch (Exception cause)
            {
                callback.Fail(cause);
                return 0;
            }
        }

        private readonly ref struct Callback
        {
            private readonly TransportBridge bridge;
            private readonly bool wasInCallback;

            internal Callback(void* user)
            {
                bridge = (TransportBridge)GCHandle.FromIntPtr((IntPtr)user).Target;
                wasInCallback = isInCallback;
                isInCallback = true;
            }

            internal ITransport Transport => bridge.transport;

            internal void Fail(Exception cause) =>
                Interlocked.CompareExchange(ref bridge.failure, cause, null);

            public void Dispose() => isInCallback = wasInCallback;
        }
    }
}

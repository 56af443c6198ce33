// Owning things in Piton's memory, and being called back from it.
#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Piton.Interop;

namespace Piton
{
    /// <summary>
    /// Something in Piton's memory. Dispose of it when done; that also disposes of what was made from it.
    /// </summary>
    public abstract class Handle : IDisposable
    {
        private readonly Handle? _owner;
        private readonly List<Handle> _dependants = new List<Handle>();
        private nint _pointer;

        private protected Handle(Handle? owner = null)
        {
            _owner = owner;
            if (owner != null) lock (owner._dependants) owner._dependants.Add(this);
        }

        /// <summary>For a call of Piton.Interop.Native, which has every function of the C interface.</summary>
        public nint Pointer
        {
            get => _pointer != 0 ? _pointer : throw new ObjectDisposedException(GetType().Name);
            private protected set => _pointer = value;
        }

        public void Dispose()
        {
            foreach (Handle dependant in _dependants.ToArray()) dependant.Dispose();
            if (_owner != null) lock (_owner._dependants) _owner._dependants.Remove(this);
            if (_pointer != 0) Destroy();
            _pointer = 0;
            GC.SuppressFinalize(this);
        }

        private protected abstract void Destroy();
    }

    /// <summary>
    /// IL2CPP makes an entry for native code only for a static method with an attribute of this name.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;
        public Type Type { get; }
    }

    /// <summary>
    /// An exception must not unwind through native code. It is kept, and thrown once Piton has returned.
    /// </summary>
    internal static unsafe class Callbacks
    {
        [ThreadStatic]
        private static ExceptionDispatchInfo? t_failure;

        public static T Target<T>(nint user) => (T)GCHandle.FromIntPtr(user).Target!;

        /// <summary>Gives the answer for "nothing found".</summary>
        public static int Keep(Exception failure)
        {
            t_failure ??= ExceptionDispatchInfo.Capture(failure);
            return 0;
        }

        public static string Read(NMessage* message) => Marshal.PtrToStringUTF8((nint)message->Text) ?? "";

        /// <summary>Wrap each call that may call back in this.</summary>
        public static T Checked<T>(T result)
        {
            ExceptionDispatchInfo? failure = t_failure;
            t_failure = null;
            failure?.Throw();
            return result;
        }
    }
}

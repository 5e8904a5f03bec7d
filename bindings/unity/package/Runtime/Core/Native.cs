#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    internal static unsafe partial class Native
    {
#if UNITY_2022_3_OR_NEWER
        // Unity compares file names without case, so seeway.dll would be taken for the assembly Seeway.
        const string Library = "seeway_native";
#else
        const string Library = "seeway";
#endif

        internal static string LastError => Text(seeway_last_error());

        internal static string Text(byte* utf8) => Marshal.PtrToStringUTF8((IntPtr)utf8) ?? "";
    }

    internal unsafe partial struct RawIn
    {
        public static RawIn Of<T>(T* data, int count) where T : unmanaged =>
            new RawIn { Data = data, Count = (uint)count, ItemSize = (uint)sizeof(T) };
    }

    internal unsafe partial struct RawOut
    {
        public static RawOut Of<T>(T* data, int capacity) where T : unmanaged =>
            new RawOut { Data = data, Capacity = (uint)capacity, ItemSize = (uint)sizeof(T) };
    }
}

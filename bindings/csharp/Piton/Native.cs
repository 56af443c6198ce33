// The functions of piton/piton.h.
#nullable enable
using System.Runtime.InteropServices;

namespace Piton
{
    internal static unsafe class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "piton";
#endif
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_world_create(in NCollision collision);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_world_destroy(nint world);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_world_add_graph(
            nint world, byte* cooked, nint length, uint key, NPose* placement, out Text error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_world_remove_graph(nint world, uint key);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_world_enable_anchor(
            nint world, uint key, [MarshalAs(Utf8)] string id, int enabled);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_world_shift_origin(nint world, in NVec3 shift);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_world_claim(nint world, nint character);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_world_release_claim(nint world, uint id);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_world_rebake(
            nint world, uint key, in NVec3 low, in NVec3 high, NMessage* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint piton_world_check_graph(nint world, uint key, NMismatch* mismatches, uint capacity);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint piton_world_check_conformance(nint world, int hasBody, byte* report, nint capacity);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_conformance_mesh(
            uint index, ref NMesh mesh, out NVec3 velocity, out NVec3 spin);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint piton_body_id([MarshalAs(Utf8)] string name, uint key);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_describe_refusal(in NRefusal refusal, NMessage* message);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_sink_add(nint sink, NVec3* corners, uint triangleCount, uint body);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_sink_add_shape(nint sink, nint shape, in NPose pose, uint body);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_shape_create(
            float* positions, uint vertexCount, int* indices, uint triangleCount);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_shape_destroy(nint shape);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_profile_create(nint world);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_profile_destroy(nint profile);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_profile_set_figure(
            nint profile, [MarshalAs(Utf8)] string key, double value, NMessage* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_profile_figure(nint profile, [MarshalAs(Utf8)] string key, out double value);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_character_create(nint world, in NVec3 feet, in NVec3 facing);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_character_destroy(nint character);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_set_id(nint character, uint id);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_set_profile(nint character, nint profile);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_attach(nint character, in NVec3 hands, in NVec3 facing);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint piton_character_launch(nint character, in NVec3 velocity);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint piton_character_step(nint character, in NInput input, double seconds);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_event(nint character, uint index, ref NEvent found);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_status(nint character, ref NStatus status);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_contacts(nint character, double stretch, ref NContacts contacts);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_detect_move(nint character, in NVec3 look, ref NMove move);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_prompts(nint character, NPrompt* stick, NPrompt* jump);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_world_moves(nint world);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_moves_add_abilities(nint moves);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_copy(nint to, nint from);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_character_pack(nint character, byte* bytes, nint capacity);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_unpack(nint character, byte* bytes, nint length);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_character_quantise(nint character);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_plan_create(nint world, nint profile);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_plan_destroy(nint plan);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_plan_detect(nint plan, in NApproach approach, ref NMove move);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_plan_sample(nint plan, double seconds, ref NMoveSample sample);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_finder_create(in NWalkways walkways);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_finder_destroy(nint finder);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_finder_set_cost(nint finder, [MarshalAs(Utf8)] string move, double cost);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_finder_forget(nint finder);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_finder_find(
            nint finder, nint character, NVec3* from, in NVec3 to, ref NRefusal refusal);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_follower_create();
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_follower_destroy(nint follower);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_follower_follow(nint follower, nint finder);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_follower_steer(
            nint follower, nint character, double seconds, ref NInput input);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_avatar_open(byte* cooked, nint length, double height, NMessage* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_avatar_destroy(nint avatar);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_avatar_joint(nint avatar, uint index, ref NJoint joint);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_avatar_placement(nint avatar, out NPose placement);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_animator_create(nint avatar, nint character);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_animator_destroy(nint animator);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_animator_update(nint animator, double seconds);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_animator_reset(nint animator);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_animator_locals(nint animator, NPose* locals, uint count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int piton_animator_apply_contacts(nint animator, NPose* locals, uint count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nint piton_bake(NMesh* meshes, uint count, nint profile, nint options, NMessage* error);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* piton_bytes_data(nint bytes, out nint length);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void piton_bytes_destroy(nint bytes);

        public static string Read(NMessage* message) => Marshal.PtrToStringUTF8((nint)message->Text) ?? "";
    }
}

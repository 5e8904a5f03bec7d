package main

// What the header cannot say about its C# twin. Released programs use these names, so none may change.

import "strings"

// enum gathers the constants that start with its prefix.
type enum struct {
	name, comment string
	prefix        string   // After SEEWAY_. It is left out of the members' names.
	fields        []string // Those of this type, as struct.field without seeway_.
}

var enums = []enum{
	{"Backend", "What answers sight.", "BACKEND_", []string{"options.backend", "info.backend", "sight_results.backend", "world_state.backend"}},
	{"Axes", "Which way is up in the host, and its handedness.", "AXES_", []string{"options.axes"}},
	{"ObserverFlags", "How an observer is sampled.", "OBSERVER_", []string{"observer.flags"}},
	{"LightKind", "The shape of a light.", "LIGHT_", []string{"light.kind"}},
	{"LightFade", "How a light fades with distance.", "FADE_", []string{"light.fade"}},
	{"InstanceFlags", "What passes through an instance.", "INSTANCE_", []string{"instance.flags"}},
	{"QueryFlags", "How a query asks the eyes.", "QUERY_", []string{"query.flags"}},
	{"SampleOutcome", "Whether an eye sees a sample.", "SAMPLE_", []string{"sample.outcome"}},
	{"AwarenessState", "How far an observer's awareness of a body has come.", "STATE_", []string{"memory.state"}},
	{"MemoryFlags", "What else a memory says.", "MEMORY_", []string{"memory.flags"}},
	{"Sampler", "How a crowd searches for each agent's velocity.", "SAMPLER_", []string{"crowd_options.sampler"}},
	{"WallFlags", "How a wall stops agents.", "WALL_", []string{"wall.flags"}},
	{"AgentFlags", "What moves an agent.", "AGENT_", []string{"agent.flags"}},
	{"MotionFlags", "What a step found for an agent.", "MOTION_", []string{"motion.flags"}},
	{"LinkFlags", "Which ways a link leads.", "LINK_", []string{"link.flags"}},
	{"CornerFlags", "What follows a corner of a path.", "CORNER_", []string{"corner.flags"}},
	{"PathFlags", "How a path ends.", "PATH_", []string{"path.flags"}},
	{"OutlineFlags", "How an outline ends.", "OUTLINE_", []string{"outline.flags"}},
	{"RayFlags", "What may be in a ray's way.", "RAY_", []string{"ray.flags"}},
	{"RawEyeFlags", "How a world's eye looks.", "EYE_", []string{"eye.flags"}},
	{"RawEventKind", "What has happened in a world.", "EVENT_", []string{"event.kind"}},
	{"RawSource", "What an event's subject is.", "SOURCE_", []string{"event.source"}},
	{"Status", "What a call into the library returned. Those below zero become a SeewayException.", "", nil},
}

// renamed has the structs whose own names engines have taken, and those that only World fills in.
var renamed = map[string]string{
	"seeway_light":         "SceneLight",
	"seeway_pose":          "InstancePose",
	"seeway_motion":        "AgentMotion",
	"seeway_outline":       "SceneOutline",
	"seeway_ray":           "SightRay",
	"seeway_hit":           "SightHit",
	"seeway_ear":           "RawEar",
	"seeway_cone":          "RawCone",
	"seeway_eye":           "RawEye",
	"seeway_world_options": "RawWorldOptions",
}

// member returns the name that a constant has in the enum, if it belongs there.
func (e *enum) member(c constant) (name string, belongs bool) {
	name, belongs = strings.CutPrefix(c.name, "SEEWAY_"+e.prefix)
	if e.prefix == "" {
		belongs = name == "OK" || name == "PENDING" || name == "BUSY" || strings.HasPrefix(name, "ERROR_")
	}
	return pascal(name), belongs
}

// isRaw is true of a type that the package keeps to itself.
func isRaw(typeName string) bool { return strings.HasPrefix(typeName, "Raw") }

// csharpName is raw for a struct with pointers or text, which a hand-written type shows as spans or strings.
func (s *structure) csharpName() string {
	if name, found := renamed[s.name]; found {
		return name
	}
	name := pascal(strings.TrimPrefix(s.name, "seeway_"))
	for _, f := range s.fields {
		if f.pointer || f.kind == "char" || f.kind == "seeway_in" || f.kind == "seeway_out" {
			return "Raw" + name
		}
	}
	return name
}

func pascal(snake string) (name string) {
	for word := range strings.SplitSeq(strings.ToLower(snake), "_") {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

func camel(snake string) string { return strings.ToLower(snake[:1]) + pascal(snake)[1:] }

package scenes

import "testing"

func TestTheMeshesHaveTheirStatedSizes(t *testing.T) {
	s := Town()
	if level, target := len(s.Level.Indices)/3, len(s.Target.Indices)/3; level != 100_232 || target != 1536 {
		t.Fatalf("the town has %d triangles and the target %d", level, target)
	}
}

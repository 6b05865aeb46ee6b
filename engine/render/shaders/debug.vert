// Every debug primitive is a quad in pixels.

in vec3 in_Position; // x and y are 0 or 1

in vec4 in_Top;    // two corners
in vec4 in_Bottom; // the other two
in vec4 in_Rect;   // what v_At runs over
in vec4 in_Depth;  // of the four corners
in vec2 in_Shape;  // the radius in pixels within which v_At is covered; or, if y is 1, v_At is in the atlas
in vec4 in_Tint;

uniform vec2 g_Size;

out vec2 v_At;
flat out vec2 v_Shape;
flat out vec4 v_Tint;

void main() {
    vec2 corner = in_Position.xy;
    vec2 pixel = mix(mix(in_Top.xy, in_Top.zw, corner.x), mix(in_Bottom.xy, in_Bottom.zw, corner.x), corner.y);
    float depth = mix(mix(in_Depth.x, in_Depth.y, corner.x), mix(in_Depth.z, in_Depth.w, corner.x), corner.y);
    gl_Position = vec4(2.0 * pixel / g_Size - 1.0, depth - 1.0, 1.0);
    v_At = mix(in_Rect.xy, in_Rect.zw, corner);
    v_Shape = in_Shape;
    v_Tint = in_Tint;
}

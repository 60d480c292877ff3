#version 300 es
precision highp float;

uniform vec4 color;
in vec2 from_site;
flat in float rim;
out vec4 pixel;

void main()
{
    pixel = vec4(0.0, 0.0, 0.0, clamp(rim - length(from_site), 0.0, 1.0) * color.a);
}

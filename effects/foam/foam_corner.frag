#version 300 es
precision highp float;

uniform vec4 color;
out vec4 pixel;

void main()
{
    pixel = color;
}

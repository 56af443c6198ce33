// All that a first game needs: graphs, a character, its prompts, and where its hands and feet go.
// The collision comes from piton/bullet.hpp or piton/jolt.hpp, which include this header, or from the game.
#pragma once
#include "piton/character.hpp"
#include "piton/contacts.hpp"
#include "piton/pose.hpp"
#include "piton/prompts.hpp"

# Where the scripts in this folder install.
if(DEFINED ENV{LOCKSTEP_PREFIX})
  set(LOCKSTEP_PREFIX $ENV{LOCKSTEP_PREFIX})
else()
  set(LOCKSTEP_PREFIX $ENV{HOME}/.cache/lockstep)
endif()

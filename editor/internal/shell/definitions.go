package shell

func (s *Shell) addDefinitionCommands() {}

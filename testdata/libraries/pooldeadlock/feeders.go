package pooldeadlock

func FeedThenRead(words []string) (letters int) {
	jobs, lengths := make(chan string), make(chan int)
	defer close(jobs)
	for range 4 {
		go func() {
			for word := range jobs {
				lengths <- len(word)
			}
		}()
	}
	for _, word := range words {
		jobs <- word // want `the workers wait for this goroutine to read lengths`
	}
	for range words {
		letters += <-lengths
	}
	return letters
}

func FeedWithRoomForAll(words []string) (letters int) {
	jobs, lengths := make(chan string), make(chan int, len(words))
	defer close(jobs)
	for range 4 {
		go func() {
			for word := range jobs {
				lengths <- len(word)
			}
		}()
	}
	for _, word := range words {
		jobs <- word
	}
	for range words {
		letters += <-lengths
	}
	return letters
}

func FirstOfEachWorker(words []string) int {
	jobs, lengths := make(chan string), make(chan int, 4)
	defer close(jobs)
	for range 4 {
		go func() {
			told := false
			for word := range jobs {
				if !told {
					told = true
					lengths <- len(word)
				}
			}
		}()
	}
	for _, word := range words {
		jobs <- word
	}
	return <-lengths
}

func FeedOnlyTheIdle(words <-chan string, count func(int)) {
	jobs, lengths := make(chan string), make(chan int)
	defer close(jobs)
	for range 4 {
		go func() {
			for word := range jobs {
				lengths <- len(word)
			}
		}()
	}
	for busy := 0; ; {
		next := words
		if busy == 4 {
			next = nil
		}
		select {
		case word := <-next:
			busy++
			jobs <- word
		case n := <-lengths:
			busy--
			count(n)
		}
	}
}
